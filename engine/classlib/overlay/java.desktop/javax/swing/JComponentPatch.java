package javax.swing;

import java.awt.Graphics;
import sun.awt.darn.Rasterizer;
import sun.java2d.SunGraphics2DPatch;

/** No code of the program draws a button, so a click on one leads to the moment at which it was made. */
final class JComponentPatch {
    private int madeAt;

    /** A patch cannot change the constructor, but that calls this. */
    public boolean isManagingFocus() {
        if (madeAt == 0) madeAt = Rasterizer.now();
        return false;
    }

    protected Graphics getComponentGraphics(Graphics g) {
        JComponent component = (JComponent) (Object) this;
        if ((Object) g instanceof SunGraphics2DPatch own) own.author = madeAt;
        g.setColor(component.getForeground());
        g.setFont(component.getFont());
        return g;
    }
}
