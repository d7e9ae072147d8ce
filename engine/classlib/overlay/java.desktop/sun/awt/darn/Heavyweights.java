package sun.awt.darn;

import java.awt.Canvas;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Panel;

/** A window system would fill a canvas or a panel with its background. Here its parent does. */
public final class Heavyweights {
    private Heavyweights() {}

    public static void clear(Component child, Graphics g, int x, int y) {
        if ((child instanceof Canvas || child instanceof Panel) && child.isVisible()) {
            Color colour = g.getColor();
            g.setColor(child.getBackground());
            g.fillRect(x, y, child.getWidth(), child.getHeight());
            g.setColor(colour);
        }
    }
}
