package sun.awt.darn;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.stream.ImageInputStream;
import jdk.internal.darn.Vm;

/** Reads the one image of a JPEG file with the engine's decoder, where the JDK has a native library. */
public final class JpegReader extends ImageReader {
    private BufferedImage image;

    public JpegReader(ImageReaderSpi provider) {
        super(provider);
    }

    /** The components, the width and the height, each in 16 bits; or zero if it is no JPEG. */
    private static native long measureJpeg(byte[] file);

    /** Gives blue, green and red for each pixel, or else its grey, and tells whether the file was sound. */
    private static native boolean decodeJpeg(byte[] file, byte[] pixels);

    @Override
    public void setInput(Object input, boolean seekForwardOnly, boolean ignoreMetadata) {
        super.setInput(input, seekForwardOnly, ignoreMetadata);
        image = null;
    }

    private BufferedImage image(int index) throws IOException {
        if (index != 0) throw new IndexOutOfBoundsException("a JPEG file has one image");
        if (!(input instanceof ImageInputStream stream)) throw new IllegalStateException("Input not set");
        if (image != null) return image;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] piece = new byte[8192];
        for (int count; (count = stream.read(piece)) > 0; ) bytes.write(piece, 0, count);
        byte[] file = bytes.toByteArray();
        long size = measureJpeg(file);
        if (size == 0) throw new IIOException("The JPEG file is damaged, or of a kind that Darn cannot read");
        int type = size >> 32 == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
        BufferedImage decoded = new BufferedImage((char) (size >> 16), (char) size, type);
        if (!decodeJpeg(file, ((DataBufferByte) decoded.getRaster().getDataBuffer()).getData())) {
            throw new IIOException("The JPEG file is damaged");
        }
        return image = decoded;
    }

    @Override
    public BufferedImage read(int index, ImageReadParam wishes) throws IOException {
        boolean wantsPart = wishes != null
                && (wishes.getSourceRegion() != null
                        || wishes.getDestination() != null
                        || wishes.getSourceXSubsampling() * wishes.getSourceYSubsampling() > 1);
        if (wantsPart) throw Vm.unsupported("reading a part of a JPEG image");
        return image(index);
    }

    @Override
    public int getNumImages(boolean allowSearch) {
        return 1;
    }

    @Override
    public int getWidth(int index) throws IOException {
        return image(index).getWidth();
    }

    @Override
    public int getHeight(int index) throws IOException {
        return image(index).getHeight();
    }

    @Override
    public Iterator<ImageTypeSpecifier> getImageTypes(int index) throws IOException {
        return List.of(ImageTypeSpecifier.createFromRenderedImage(image(index))).iterator();
    }

    @Override
    public IIOMetadata getStreamMetadata() {
        return null;
    }

    @Override
    public IIOMetadata getImageMetadata(int index) {
        return null;
    }
}
