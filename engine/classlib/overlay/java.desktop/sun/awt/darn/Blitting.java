package sun.awt.darn;

import java.awt.Color;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import sun.java2d.SunGraphics2D;
import sun.java2d.pipe.DrawImagePipe;

/** Draws images, each as a parallelogram that is filled with it. */
final class Blitting implements DrawImagePipe {
    static final Blitting PIPE = new Blitting();

    @Override
    public boolean copyImage(SunGraphics2D g, Image image, int x, int y, Color under, ImageObserver observer) {
        return copyImage(g, image, x, y, 0, 0, image.getWidth(null), image.getHeight(null), under, observer);
    }

    @Override
    public boolean copyImage(
            SunGraphics2D g, Image image, int x, int y, int sx, int sy, int w, int h, Color under, ImageObserver o) {
        AffineTransform placing = AffineTransform.getTranslateInstance((double) x - sx, (double) y - sy);
        return draw(g, image, new Rectangle(sx, sy, w, h), placing, under);
    }

    @Override
    public boolean scaleImage(SunGraphics2D g, Image image, int x, int y, int w, int h, Color under, ImageObserver o) {
        return scaleImage(g, image, x, y, x + w, y + h, 0, 0, image.getWidth(null), image.getHeight(null), under, o);
    }

    @Override
    public boolean scaleImage(
            SunGraphics2D g,
            Image image,
            int x1,
            int y1,
            int x2,
            int y2,
            int sx1,
            int sy1,
            int sx2,
            int sy2,
            Color under,
            ImageObserver observer) {
        AffineTransform placing = AffineTransform.getTranslateInstance(x1, y1);
        placing.scale(((double) x2 - x1) / (sx2 - sx1), ((double) y2 - y1) / (sy2 - sy1));
        placing.translate(-sx1, -sy1);
        Rectangle part = new Rectangle(sx1, sy1, 0, 0);
        part.add(sx2, sy2);
        return draw(g, image, part, placing, under);
    }

    @Override
    public boolean transformImage(SunGraphics2D g, Image image, AffineTransform placing, ImageObserver observer) {
        return draw(g, image, new Rectangle(image.getWidth(null), image.getHeight(null)), placing, null);
    }

    @Override
    public void transformImage(SunGraphics2D g, BufferedImage image, BufferedImageOp operation, int x, int y) {
        copyImage(g, operation == null ? image : operation.filter(image, null), x, y, null, null);
    }

    /** Returns false for an image that could not be loaded. */
    private static boolean draw(SunGraphics2D g, Image image, Rectangle part, AffineTransform placing, Color under) {
        Pixels source = Images.pixelsOf(image);
        if (source == null) return false;
        part = part.intersection(new Rectangle(source.width, source.height));
        if (part.isEmpty()) return true;
        AffineTransform toDevice = g.cloneTransform();
        toDevice.concatenate(placing);
        if (source.data == ((Surface) g.surfaceData).pixels().data) source = Images.pixelsOf(copy(source, part));
        Outline outline = new Outline(Outline.Snap.NONE).parallelogram(part.x, part.y, part.width, 0, 0, part.height);
        double[] matrix = new double[6];
        toDevice.getMatrix(matrix);
        if (under != null) Rasterizer.fill(new Brush(g, under), outline, matrix, false);
        Rasterizer.fill(new Brush(g, Shader.image(g, toDevice, source, part)), outline, matrix, false);
        return true;
    }

    static void copyArea(SunGraphics2D g, Rectangle part, int dx, int dy) {
        if (part.isEmpty()) return;
        Pixels source = Images.pixelsOf(copy(((Surface) g.surfaceData).pixels(), part));
        Brush brush = new Brush(g, Shader.image(g, AffineTransform.getTranslateInstance(dx, dy), source, part));
        Rasterizer.fillRect(brush, part.x + dx, part.y + dy, part.x + dx + part.width, part.y + dy + part.height);
    }

    /** An image that has a part of another at the same place, since no image can be drawn on itself. */
    private static BufferedImage copy(Pixels source, Rectangle part) {
        BufferedImage copy = new BufferedImage(part.x + part.width, part.y + part.height, BufferedImage.TYPE_INT_ARGB);
        SunGraphics2D g = (SunGraphics2D) copy.createGraphics();
        Brush brush = new Brush(g, Shader.image(g, new AffineTransform(), source, part)).replacing();
        Rasterizer.fillRect(brush, part.x, part.y, copy.getWidth(), copy.getHeight());
        return copy;
    }
}
