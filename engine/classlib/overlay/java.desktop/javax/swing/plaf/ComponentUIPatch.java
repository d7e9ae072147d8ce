package javax.swing.plaf;

import java.awt.Component;
import java.awt.Graphics;
import javax.swing.JComponent;
import sun.awt.darn.Heavyweights;

final class ComponentUIPatch {
    public void update(Graphics g, JComponent component) {
        if (component.isOpaque()) {
            g.setColor(component.getBackground());
            g.fillRect(0, 0, component.getWidth(), component.getHeight());
        }
        ((ComponentUI) (Object) this).paint(g, component);
        for (Component child : component.getComponents()) Heavyweights.clear(child, g, child.getX(), child.getY());
    }
}
