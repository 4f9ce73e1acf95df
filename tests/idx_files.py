import gzip
import struct

import numpy as np


def idx_bytes(array):
    header = bytes([0, 0, 8, array.ndim]) + struct.pack(f">{array.ndim}I", *array.shape)
    return header + array.astype(np.uint8).tobytes()


def write_folder(folder, images, labels, separator="-", ending=""):
    for split in ("train", "t10k"):
        for name, array in (("images", images), ("labels", labels)):
            path = folder / f"{split}-{name}{separator}idx{array.ndim}-ubyte{ending}"
            path.write_bytes(gzip.compress(idx_bytes(array)) if ending else idx_bytes(array))
    return folder
