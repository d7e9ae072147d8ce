package sun.awt.image;

import java.awt.image.BufferedImage;
import sun.awt.darn.Surface;
import sun.java2d.SurfaceData;

final class BufImgSurfaceDataPatch {
    public static SurfaceData createData(BufferedImage image, double scaleX, double scaleY) {
        return new Surface(image);
    }
}
