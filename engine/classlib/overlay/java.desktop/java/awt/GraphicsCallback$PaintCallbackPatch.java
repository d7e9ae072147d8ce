package java.awt;

import sun.awt.darn.Heavyweights;

final class GraphicsCallback$PaintCallbackPatch {
    public void run(Component child, Graphics g) {
        Heavyweights.clear(child, g, 0, 0);
        child.paint(g);
    }
}
