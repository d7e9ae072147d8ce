package sun.awt.darn;

import java.awt.Font;
import java.awt.GraphicsDevice;
import java.util.Arrays;
import java.util.Locale;
import sun.font.Typefaces;
import sun.java2d.SunGraphicsEnvironment;

public final class PageEnvironment extends SunGraphicsEnvironment {
    @Override
    protected int getNumScreens() {
        return 1;
    }

    @Override
    protected GraphicsDevice makeScreenDevice(int number) {
        return Monitor.DEVICE;
    }

    @Override
    public boolean isDisplayLocal() {
        return true;
    }

    @Override
    public Font[] getAllFonts() {
        return Arrays.stream(Typefaces.families()).map(name -> new Font(name, Font.PLAIN, 1)).toArray(Font[]::new);
    }

    @Override
    public String[] getAvailableFontFamilyNames(Locale locale) {
        return Typefaces.families();
    }
}
