from companion.camera import load_opencv

load_opencv()
