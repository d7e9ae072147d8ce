package sun.awt.darn;

import java.awt.Canvas;
import java.awt.Cursor;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Image;
import java.awt.Insets;
import java.awt.Panel;
import java.awt.Point;
import java.awt.Window;
import java.awt.datatransfer.Clipboard;
import java.awt.font.TextAttribute;
import java.awt.im.InputMethodHighlight;
import java.awt.im.spi.InputMethodDescriptor;
import java.awt.image.ImageProducer;
import java.awt.peer.CanvasPeer;
import java.awt.peer.DialogPeer;
import java.awt.peer.FramePeer;
import java.awt.peer.KeyboardFocusManagerPeer;
import java.awt.peer.MouseInfoPeer;
import java.awt.peer.PanelPeer;
import java.awt.peer.WindowPeer;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Map;
import javax.imageio.ImageIO;
import sun.awt.NullComponentPeer;

/** The toolkit. Only windows have peers of their own; Swing paints all that is in them. */
public final class PageToolkit extends Refusals {
    private Clipboard clipboard;

    @Override
    public FramePeer createFrame(Frame frame) {
        return register(new PageWindow(frame));
    }

    @Override
    public DialogPeer createDialog(Dialog dialog) {
        return register(new PageWindow(dialog));
    }

    @Override
    public WindowPeer createWindow(Window window) {
        return register(new PageWindow(window));
    }

    private static PageWindow register(PageWindow peer) {
        targetCreatedPeer(peer.window, peer);
        Visitor.windowMade();
        return peer;
    }

    static void unregister(PageWindow peer) {
        targetDisposedPeer(peer.window, peer);
        Visitor.windowDisposed();
    }

    @Override
    public CanvasPeer createCanvas(Canvas canvas) {
        return new NullComponentPeer();
    }

    @Override
    public PanelPeer createPanel(Panel panel) {
        return new NullComponentPeer();
    }

    @Override
    public KeyboardFocusManagerPeer getKeyboardFocusManagerPeer() {
        return Focus.PEER;
    }

    @Override
    public MouseInfoPeer getMouseInfoPeer() {
        return Mouse.PEER;
    }

    @Override
    public Image createImage(String path) {
        try (InputStream file = new FileInputStream(path)) {
            if (ImageIO.read(file) instanceof Image image) return image;
        } catch (IOException e) {
            // The toolkit's own image fails as programs expect: quietly, with a size of -1.
        }
        return super.createImage(new sun.awt.image.FileImageSource(path));
    }

    @Override
    public Image createImage(URL location) {
        try (InputStream file = location.openStream()) {
            if (ImageIO.read(file) instanceof Image image) return image;
        } catch (IOException e) {
            // As above.
        }
        return super.createImage(new sun.awt.image.URLImageSource(location));
    }

    @Override
    public Image createImage(byte[] file, int offset, int length) {
        try {
            if (ImageIO.read(new ByteArrayInputStream(file, offset, length)) instanceof Image image) return image;
        } catch (IOException e) {
            // As above.
        }
        return super.createImage(new sun.awt.image.ByteArrayImageSource(file, offset, length));
    }

    @Override
    public Image createImage(ImageProducer producer) {
        return Images.collect(producer) instanceof Image image ? image : super.createImage(producer);
    }

    @Override
    public Image getImage(String path) {
        return createImage(path);
    }

    @Override
    public Image getImage(URL location) {
        return createImage(location);
    }

    /** The clipboard is the program's own, and starts empty. */
    @Override
    public synchronized Clipboard getSystemClipboard() {
        if (clipboard == null) clipboard = new Clipboard("System");
        return clipboard;
    }

    /** The page keeps its own pointer. */
    @Override
    public Cursor createCustomCursor(Image image, Point hotSpot, String name) {
        return new Cursor(name) {};
    }

    @Override
    public Dimension getScreenSize() {
        return new Dimension(Monitor.WIDTH, Monitor.HEIGHT);
    }

    @Override
    public int getScreenResolution() {
        return 96;
    }

    @Override
    public Insets getScreenInsets(java.awt.GraphicsConfiguration configuration) {
        return new Insets(0, 0, 0, 0);
    }

    @Override
    public boolean isFrameStateSupported(int state) {
        return state == Frame.NORMAL || state == Frame.MAXIMIZED_BOTH;
    }

    @Override
    public boolean areExtraMouseButtonsEnabled() {
        return false;
    }

    @Override
    protected void initializeDesktopProperties() {
        desktopProperties.put("awt.multiClickInterval", 500);
        desktopProperties.put("awt.mouse.numButtons", 3);
    }

    @Override
    public void beep() {}

    @Override
    public void sync() {}

    @Override
    public void grab(Window window) {}

    @Override
    public void ungrab(Window window) {}

    @Override
    protected boolean syncNativeQueue(long timeout) {
        return false;
    }

    @Override
    public InputMethodDescriptor getInputMethodAdapterDescriptor() {
        return null;
    }

    @Override
    public Map<TextAttribute, ?> mapInputMethodHighlight(InputMethodHighlight highlight) {
        return null;
    }
}
