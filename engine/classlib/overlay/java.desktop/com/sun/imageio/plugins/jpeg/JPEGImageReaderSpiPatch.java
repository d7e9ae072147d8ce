package com.sun.imageio.plugins.jpeg;

import javax.imageio.ImageReader;
import javax.imageio.spi.ImageReaderSpi;
import sun.awt.darn.JpegReader;

final class JPEGImageReaderSpiPatch {
    public ImageReader createReaderInstance(Object extension) {
        return new JpegReader((ImageReaderSpi) (Object) this);
    }
}
