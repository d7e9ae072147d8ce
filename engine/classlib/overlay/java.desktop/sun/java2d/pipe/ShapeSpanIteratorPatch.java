package sun.java2d.pipe;

import java.awt.geom.PathIterator;
import sun.awt.darn.Outline;
import sun.awt.darn.Rasterizer;

/** As much as a {@code Region} needs, to turn a shape into a clip. */
final class ShapeSpanIteratorPatch {
    private Outline outline;
    private int[] area;
    private int[] spans;
    private int next;

    void setNormalize(boolean snap) {
        outline = new Outline(snap ? Outline.Snap.QUARTER : Outline.Snap.NONE);
    }

    public void setOutputAreaXYXY(int left, int top, int right, int bottom) {
        area = new int[] {left, top, right, bottom};
    }

    public void appendPath(PathIterator path) {
        outline.append(path);
        spans = Rasterizer.spans(outline, area[0], area[1], area[2], area[3]);
    }

    public void getPathBox(int[] box) {
        System.arraycopy(area, 0, box, 0, 4);
    }

    public boolean nextSpan(int[] box) {
        if (next == spans.length) return false;
        box[1] = spans[next++];
        box[3] = box[1] + 1;
        box[0] = spans[next++];
        box[2] = spans[next++];
        return true;
    }

    public void dispose() {}
}
