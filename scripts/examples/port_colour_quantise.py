"""fixtures/scripts/colour_quantise.m in Python."""

from typing import Any

import numpy as np

import matkmeans as mk


def main() -> dict[str, Any]:
    """Do what the script does, and return its variables."""
    h, w = 24, 36
    col, row = np.meshgrid(np.arange(1, w + 1), np.arange(1, h + 1))
    img = np.dstack([20 + 5 * col, 30 + 4 * row, 240 - 3 * col - row]).astype(np.uint8)
    img[(row - 9) ** 2 + (col - 25) ** 2 <= 36] = 250, 215, 35
    img[row > 18, 1:] = 170, 60

    # MATLAB reshapes down the columns. In another order, the seed would pick other pixels to start from.
    pixels = img.reshape(h * w, 3, order="F").astype(float)
    mk.rng(1)
    idx, palette = mk.kmeans(pixels, 4, Distance="sqEuclidean", Replicates=3, MaxIter=200, nargout=2)

    labels = idx.reshape(h, w, order="F")
    rounded = np.floor(palette + 0.5)  # MATLAB's uint8 rounds halves up, where astype truncates
    quantised = rounded[labels - 1].astype(np.uint8)

    mse = np.mean((img.astype(float) - quantised) ** 2)
    disc = labels[8, 24]
    print(f"MSE {mse:.4f}, PSNR {10 * np.log10(255**2 / mse):.2f} dB")
    print(f"the disc is cluster {disc} with {np.count_nonzero(labels == disc)} pixels")
    print(rounded)
    return {"img": img, "idx": idx, "palette": palette, "labels": labels, "quantised": quantised, "mse": mse}


if __name__ == "__main__":
    main()
