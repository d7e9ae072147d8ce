package sun.awt.darn;

import java.awt.AWTEvent;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Graphics;
import java.awt.Image;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.ComponentEvent;
import java.awt.event.FocusEvent;
import java.awt.event.PaintEvent;
import java.awt.image.BufferedImage;
import java.awt.image.VolatileImage;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JRootPane;
import sun.awt.AWTAccessor;
import sun.awt.PaintEventDispatcher;
import sun.awt.RepaintArea;
import sun.awt.SunToolkit;
import sun.awt.event.IgnorePaintEvent;
import sun.awt.image.SunVolatileImage;
import sun.java2d.SunGraphics2D;

/** A window's peer: its pixels, and the events that a window system would send it. */
final class PageWindow extends PlainWindow {
    /** No more of a window is kept. */
    private static final int WIDEST = 2 * Monitor.WIDTH, TALLEST = 2 * Monitor.HEIGHT;

    final Window window;
    // The engine reads these six.
    int number = -1;
    Pixels pixels;
    String title;
    boolean isBlocked;
    boolean isListening;
    Question question;

    private final RepaintArea damage = new RepaintArea();
    private Surface surface;
    private boolean isShowing;
    private int state;

    PageWindow(Window window) {
        this.window = window;
        if (window instanceof Frame frame) title = frame.getTitle();
        if (window instanceof Dialog dialog) setTitle(dialog.getTitle());
        if (!window.isBackgroundSet()) window.setBackground(Color.WHITE);
        if (!window.isForegroundSet()) window.setForeground(Color.BLACK);
        if (!window.isFontSet()) window.setFont(new java.awt.Font(java.awt.Font.DIALOG, java.awt.Font.PLAIN, 12));
        if (window instanceof Frame frame) state = frame.getExtendedState();
    }

    static void post(AWTEvent event) {
        SunToolkit.postEvent(SunToolkit.targetToAppContext(event.getSource()), event);
    }

    /** Gives the window pixels of its present size, if it has none yet. Tells whether it had to. */
    private synchronized boolean fit() {
        int width = Math.clamp(window.getWidth(), 1, WIDEST);
        int height = Math.clamp(window.getHeight(), 1, TALLEST);
        if (pixels != null && pixels.width == width && pixels.height == height) return false;
        Surface next = new Surface(new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB));
        graphicsOn(next).clearRect(0, 0, width, height);
        next.pixels().isWindow = true;
        next.pixels().keepStamps();
        if (surface != null) surface.replaceWith(next);
        surface = next;
        pixels = next.pixels();
        return true;
    }

    private Graphics graphicsOn(Surface surface) {
        return new SunGraphics2D(surface, window.getForeground(), window.getBackground(), window.getFont());
    }

    void lookForListeners() {
        isListening = isListening || listens(window);
    }

    private static boolean listens(Component component) {
        int listeners = component.getMouseListeners().length
                + component.getMouseMotionListeners().length
                + component.getKeyListeners().length;
        // A root pane has keys of its own, whatever is in it.
        if (component instanceof JComponent own && !(own instanceof JRootPane)) {
            listeners += own.getRegisteredKeyStrokes().length;
        }
        Component[] children = component instanceof Container parent ? parent.getComponents() : new Component[0];
        for (int i = 0; i < children.length && listeners == 0; i++) {
            if (listens(children[i])) listeners++;
        }
        return listeners > 0;
    }

    private void expose() {
        PaintEvent event = PaintEventDispatcher.getPaintEventDispatcher()
                .createPaintEvent(window, 0, 0, window.getWidth(), window.getHeight());
        if (event != null && !window.getIgnoreRepaint()) post(event);
    }

    @Override
    public void setVisible(boolean visible) {
        if (visible == isShowing) return;
        isShowing = visible;
        if (visible) {
            setState(state);
            fit();
            question = Question.askedBy(window);
            lookForListeners();
            Display.open(this);
            expose();
            if (window.isAutoRequestFocus()) toFront();
        } else {
            Display.close(this);
            Focus.PEER.leave(window);
        }
    }

    @Override
    public void dispose() {
        setVisible(false);
        PageToolkit.unregister(this);
    }

    @Override
    public void toFront() {
        if (isShowing && !isBlocked) Focus.PEER.enter(window);
    }

    @Override
    public void setBounds(int x, int y, int width, int height, int operation) {
        int kind = operation & ~NO_EMBEDDED_CHECK;
        if (kind != SET_SIZE && kind != SET_CLIENT_SIZE) post(new ComponentEvent(window, ComponentEvent.COMPONENT_MOVED));
        if (kind != SET_LOCATION) post(new ComponentEvent(window, ComponentEvent.COMPONENT_RESIZED));
        if (pixels != null && fit() && isShowing) expose();
    }

    @Override
    public void setState(int state) {
        this.state = state;
        if ((state & Frame.MAXIMIZED_BOTH) == Frame.MAXIMIZED_BOTH) window.setBounds(0, 0, Monitor.WIDTH, Monitor.HEIGHT);
    }

    @Override
    public int getState() {
        return state;
    }

    @Override
    public void setTitle(String title) {
        this.title = title == null ? "" : title;
    }

    @Override
    public void setModalBlocked(Dialog blocker, boolean blocked) {
        isBlocked = blocked;
        if (!blocked && Focus.PEER.getCurrentFocusedWindow() == null) toFront();
    }

    @Override
    public void blockWindows(List<Window> windows) {
        for (Window other : windows) {
            if (AWTAccessor.getComponentAccessor().getPeer(other) instanceof PageWindow peer) peer.isBlocked = true;
        }
    }

    @Override
    public Graphics getGraphics() {
        fit();
        return graphicsOn(surface);
    }

    @Override
    public void coalescePaintEvent(PaintEvent event) {
        if (!(event instanceof IgnorePaintEvent)) damage.add(event.getUpdateRect(), event.getID());
    }

    @Override
    public void handleEvent(AWTEvent event) {
        if (event instanceof PaintEvent) damage.paint(window, true);
    }

    @Override
    public boolean requestFocus(
            Component child, boolean temporary, boolean mayChangeWindow, long time, FocusEvent.Cause cause) {
        return Focus.PEER.request(this, child, temporary, mayChangeWindow, time, cause);
    }

    @Override
    public void paint(Graphics g) {
        window.paint(g);
    }

    @Override
    public void print(Graphics g) {}

    @Override
    public Image createImage(int width, int height) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        graphicsOn(new Surface(image)).clearRect(0, 0, width, height);
        return image;
    }

    @Override
    public VolatileImage createVolatileImage(int width, int height) {
        return new SunVolatileImage(window, width, height);
    }

    @Override
    public Point getLocationOnScreen() {
        return window.getLocation();
    }

    @Override
    public Dimension getPreferredSize() {
        return window.getSize();
    }

    @Override
    public Dimension getMinimumSize() {
        return window.getSize();
    }

    @Override
    public void setBoundsPrivate(int x, int y, int width, int height) {
        setBounds(x, y, width, height, SET_BOUNDS);
    }

    @Override
    public Rectangle getBoundsPrivate() {
        return window.getBounds();
    }
}
