package sun.awt.image;

import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ConvolveOp;
import java.awt.image.Raster;
import java.awt.image.RasterOp;
import java.awt.image.WritableRaster;
import jdk.internal.darn.Vm;
import sun.awt.darn.Images;

/** Given null, the other operations do their work in Java. */
final class ImagingLibPatch {
    static {
        // There is no library to load.
    }

    public static BufferedImage filter(BufferedImageOp operation, BufferedImage source, BufferedImage target) {
        if (operation instanceof AffineTransformOp transform) Images.transform(transform, source, target);
        else if (operation instanceof ConvolveOp convolution) Images.convolve(convolution, source, target);
        else return null;
        return target;
    }

    public static WritableRaster filter(RasterOp operation, Raster source, WritableRaster target) {
        if (operation instanceof AffineTransformOp || operation instanceof ConvolveOp) {
            throw Vm.unsupported("transforming or convolving a raster that is not an image");
        }
        return null;
    }
}
