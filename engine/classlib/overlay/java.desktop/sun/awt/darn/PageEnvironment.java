package sun.awt.darn;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.GraphicsDevice;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Locale;
import sun.font.Typefaces;
import sun.java2d.SunGraphics2D;
import sun.java2d.SurfaceData;

public final class PageEnvironment extends GraphicsEnvironment {
    @Override
    public GraphicsDevice[] getScreenDevices() {
        return new GraphicsDevice[] {Monitor.DEVICE};
    }

    @Override
    public GraphicsDevice getDefaultScreenDevice() {
        return Monitor.DEVICE;
    }

    @Override
    public Rectangle getMaximumWindowBounds() {
        return Monitor.CONFIGURATION.getBounds();
    }

    @Override
    public java.awt.Point getCenterPoint() {
        return new java.awt.Point(Monitor.WIDTH / 2, Monitor.HEIGHT / 2);
    }

    @Override
    public Graphics2D createGraphics(BufferedImage image) {
        return new SunGraphics2D(SurfaceData.getPrimarySurfaceData(image), Color.WHITE, Color.BLACK, null);
    }

    @Override
    public Font[] getAllFonts() {
        return Arrays.stream(Typefaces.families()).map(name -> new Font(name, Font.PLAIN, 1)).toArray(Font[]::new);
    }

    @Override
    public String[] getAvailableFontFamilyNames() {
        return Typefaces.families();
    }

    @Override
    public String[] getAvailableFontFamilyNames(Locale locale) {
        return Typefaces.families();
    }
}
