package java.awt.image;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import jdk.internal.reflect.Reflection;
import sun.awt.darn.Surface;
import sun.java2d.SurfaceData;

/** An image shows as soon as the program draws on it or sets its pixels. Those of the library do not. */
final class BufferedImagePatch {
    private ColorModel colorModel;
    private WritableRaster raster;

    private Surface surface;

    private Surface surface() {
        if (surface == null) surface = (Surface) SurfaceData.getPrimarySurfaceData((BufferedImage) (Object) this);
        return surface;
    }

    public Graphics getGraphics() {
        if (Reflection.getCallerClass().getClassLoader() != null) surface().exhibit();
        return ((BufferedImage) (Object) this).createGraphics();
    }

    public Graphics2D createGraphics() {
        if (Reflection.getCallerClass().getClassLoader() != null) surface().exhibit();
        return GraphicsEnvironment.getLocalGraphicsEnvironment().createGraphics((BufferedImage) (Object) this);
    }

    public void setRGB(int x, int y, int rgb) {
        raster.setDataElements(x, y, colorModel.getDataElements(rgb, null));
        surface().stamp(x, y, 1);
    }

    public void setRGB(int left, int top, int width, int height, int[] rgb, int offset, int stride) {
        Object pixel = null;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                pixel = colorModel.getDataElements(rgb[offset + y * stride + x], pixel);
                raster.setDataElements(left + x, top + y, pixel);
            }
            surface().stamp(left, top + y, width);
        }
    }
}
