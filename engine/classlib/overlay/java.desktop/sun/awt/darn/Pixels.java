package sun.awt.darn;

import java.awt.image.BufferedImage;
import sun.awt.image.ByteComponentRaster;
import sun.awt.image.IntegerComponentRaster;

/** Where an image keeps its pixels. The engine reads these fields. */
public final class Pixels {
    /** A larger image does without stamps, which would double its size. */
    private static final int MOST_STAMPS = 1 << 22;

    final Object data;
    final int type;
    final int width;
    final int height;
    /** In bytes, as is the stride. */
    final int offset;

    final int stride;
    /** The step at which each pixel was drawn, if the user may get to see them. */
    int[] stamps;

    boolean isWindow;

    private Pixels(BufferedImage image, Object data, int offset, int stride) {
        this.data = data;
        this.type = image.getType();
        this.width = image.getWidth();
        this.height = image.getHeight();
        this.offset = offset;
        this.stride = stride;
    }

    /** Null if the rasteriser does not know the image's type. */
    static Pixels of(BufferedImage image) {
        int type = image.getType();
        if (type >= BufferedImage.TYPE_INT_RGB
                && type <= BufferedImage.TYPE_INT_BGR
                && image.getRaster() instanceof IntegerComponentRaster ints) {
            return new Pixels(image, ints.getDataStorage(), 4 * ints.getDataOffset(0), 4 * ints.getScanlineStride());
        }
        boolean isGray = type == BufferedImage.TYPE_BYTE_GRAY;
        if ((isGray || type == BufferedImage.TYPE_3BYTE_BGR || type == BufferedImage.TYPE_4BYTE_ABGR)
                && image.getRaster() instanceof ByteComponentRaster bytes) {
            int first = bytes.getDataOffset(bytes.getNumBands() - 1);
            return new Pixels(image, bytes.getDataStorage(), first, bytes.getScanlineStride());
        }
        return null;
    }

    void keepStamps() {
        if (stamps == null && (long) width * height <= MOST_STAMPS) stamps = new int[width * height];
    }
}
