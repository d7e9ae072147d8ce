package sun.awt.darn;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.util.Arrays;
import sun.awt.geom.PathConsumer2D;

/** A path as the rasteriser reads it: each segment is its number in {@code PathIterator}, and then its coordinates. */
public final class Outline implements PathConsumer2D {
    /** Where Java 2D moves the ends of segments, so that lines look even. Control points move with them. */
    public enum Snap {
        NONE,
        /** To the corner of the pixel, for hairlines. */
        CORNER,
        /** To a quarter of the way into it, so that no edge passes through a pixel's centre. */
        QUARTER
    }

    private final Snap snap;
    private double[] data;
    private int length;
    private int winding = PathIterator.WIND_NON_ZERO;
    /** How far the last end was moved. */
    private double movedX, movedY;

    public Outline(Snap snap) {
        this.snap = snap;
        this.data = new double[40];
    }

    public Outline(double[] segments) {
        this.snap = Snap.NONE;
        this.data = segments;
        this.length = segments.length;
    }

    static Outline of(Shape shape, AffineTransform transform, Snap snap) {
        Outline outline = new Outline(snap);
        outline.append(shape.getPathIterator(transform));
        return outline;
    }

    public void append(PathIterator path) {
        winding = path.getWindingRule();
        for (double[] at = new double[6]; !path.isDone(); path.next()) add(path.currentSegment(at), at);
    }

    /** Adds a closed figure with a corner and two sides from it. */
    Outline parallelogram(double x, double y, double dx1, double dy1, double dx2, double dy2) {
        add(PathIterator.SEG_MOVETO, x, y);
        add(PathIterator.SEG_LINETO, x + dx1, y + dy1);
        add(PathIterator.SEG_LINETO, x + dx1 + dx2, y + dy1 + dy2);
        add(PathIterator.SEG_LINETO, x + dx2, y + dy2);
        add(PathIterator.SEG_CLOSE);
        return this;
    }

    void add(int kind, double... at) {
        if (length + 7 > data.length) data = Arrays.copyOf(data, 3 * data.length);
        data[length++] = kind;
        if (kind == PathIterator.SEG_CLOSE) return;
        int count = kind == PathIterator.SEG_MOVETO ? 2 : 2 * kind;
        if (snap != Snap.NONE) snap(kind, at, count - 2);
        System.arraycopy(at, 0, data, length, count);
        length += count;
    }

    private void snap(int kind, double[] at, int end) {
        double quarter = snap == Snap.QUARTER ? 0.25 : 0;
        double x = Math.floor(at[end] + quarter) + quarter;
        double y = Math.floor(at[end + 1] + quarter) + quarter;
        double dx = x - at[end];
        double dy = y - at[end + 1];
        if (kind == PathIterator.SEG_QUADTO) {
            at[0] += (movedX + dx) / 2;
            at[1] += (movedY + dy) / 2;
        } else if (kind == PathIterator.SEG_CUBICTO) {
            at[0] += movedX;
            at[1] += movedY;
            at[2] += dx;
            at[3] += dy;
        }
        at[end] = x;
        at[end + 1] = y;
        movedX = dx;
        movedY = dy;
    }

    public Path2D.Double toShape() {
        Path2D.Double path = new Path2D.Double(winding);
        double[] d = data;
        for (int i = 0; i < length; ) {
            switch ((int) d[i++]) {
                case PathIterator.SEG_MOVETO -> path.moveTo(d[i++], d[i++]);
                case PathIterator.SEG_LINETO -> path.lineTo(d[i++], d[i++]);
                case PathIterator.SEG_QUADTO -> path.quadTo(d[i++], d[i++], d[i++], d[i++]);
                case PathIterator.SEG_CUBICTO -> path.curveTo(d[i++], d[i++], d[i++], d[i++], d[i++], d[i++]);
                default -> path.closePath();
            }
        }
        return path;
    }

    @Override
    public void moveTo(float x, float y) {
        add(PathIterator.SEG_MOVETO, x, y);
    }

    @Override
    public void lineTo(float x, float y) {
        add(PathIterator.SEG_LINETO, x, y);
    }

    @Override
    public void quadTo(float x1, float y1, float x, float y) {
        add(PathIterator.SEG_QUADTO, x1, y1, x, y);
    }

    @Override
    public void curveTo(float x1, float y1, float x2, float y2, float x, float y) {
        add(PathIterator.SEG_CUBICTO, x1, y1, x2, y2, x, y);
    }

    @Override
    public void closePath() {
        add(PathIterator.SEG_CLOSE);
    }

    @Override
    public void pathDone() {}

    @Override
    public long getNativeConsumer() {
        return 0;
    }
}
