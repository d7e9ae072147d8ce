package sun.awt.darn;

import java.awt.AWTException;
import java.awt.BufferCapabilities;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.Insets;
import java.awt.MenuBar;
import java.awt.Rectangle;
import java.awt.image.ColorModel;
import java.awt.peer.ComponentPeer;
import java.awt.peer.ContainerPeer;
import java.awt.peer.DialogPeer;
import java.awt.peer.FramePeer;
import jdk.internal.darn.Vm;
import sun.font.FontDesignMetrics;
import sun.java2d.pipe.Region;

/** What is the same for all windows. They are opaque rectangles that never overlap, and the page draws their frames. */
abstract class PlainWindow implements FramePeer, DialogPeer {
    public Insets getInsets() {
        return new Insets(0, 0, 0, 0);
    }

    public GraphicsConfiguration getGraphicsConfiguration() {
        return Monitor.CONFIGURATION;
    }

    public GraphicsConfiguration getAppropriateGraphicsConfiguration(GraphicsConfiguration wanted) {
        return wanted;
    }

    public ColorModel getColorModel() {
        return Monitor.CONFIGURATION.getColorModel();
    }

    public FontMetrics getFontMetrics(Font font) {
        return FontDesignMetrics.getMetrics(font);
    }

    public void createBuffers(int count, BufferCapabilities capabilities) throws AWTException {
        throw new AWTException("Page flipping is not supported");
    }

    public Image getBackBuffer() {
        throw new IllegalStateException("Buffers have not been created");
    }

    public void flip(int x1, int y1, int x2, int y2, BufferCapabilities.FlipContents contents) {
        throw new IllegalStateException("Buffers have not been created");
    }

    public void setMenuBar(MenuBar bar) {
        if (bar != null) throw Vm.unsupported("java.awt.MenuBar (Swing's JMenuBar works)");
    }

    public void reparent(ContainerPeer parent) {
        throw new UnsupportedOperationException();
    }

    public boolean isObscured() {
        return false;
    }

    public boolean canDetermineObscurity() {
        return false;
    }

    public boolean isFocusable() {
        return false;
    }

    public boolean handlesWheelScrolling() {
        return false;
    }

    public boolean isReparentSupported() {
        return false;
    }

    public boolean updateGraphicsData(GraphicsConfiguration configuration) {
        return false;
    }

    public void setEnabled(boolean enabled) {}

    public void setForeground(Color colour) {}

    public void setBackground(Color colour) {}

    public void setFont(Font font) {}

    public void updateCursorImmediately() {}

    public void destroyBuffers() {}

    public void layout() {}

    public void applyShape(Region shape) {}

    public void setZOrder(ComponentPeer above) {}

    public void beginValidate() {}

    public void endValidate() {}

    public void beginLayout() {}

    public void endLayout() {}

    public void toBack() {}

    public void updateAlwaysOnTopState() {}

    public void updateFocusableWindowState() {}

    public void updateMinimumSize() {}

    public void updateIconImages() {}

    public void setOpacity(float opacity) {}

    public void setOpaque(boolean opaque) {}

    public void updateWindow() {}

    public void setResizable(boolean resizable) {}

    public void setMaximizedBounds(Rectangle bounds) {}

    public void emulateActivation(boolean active) {}
}
