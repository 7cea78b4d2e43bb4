from tests.phone.typescript import generated


def test_the_typescript_types_are_those_of_the_structs():
    for path, text in generated().items():
        assert path.read_text() == text, "run: python -m tests.phone.typescript"
