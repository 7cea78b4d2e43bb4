"""The kiosk's voice: a game's `script` gives lines, which become `clauses`, which `engines` turn to sound."""
