from companion.camera.mat.reader import PieceReader as PieceReader
