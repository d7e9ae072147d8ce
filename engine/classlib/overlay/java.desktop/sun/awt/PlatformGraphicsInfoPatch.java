package sun.awt;

import java.awt.GraphicsEnvironment;
import java.awt.Toolkit;
import sun.awt.darn.PageEnvironment;
import sun.awt.darn.PageToolkit;

final class PlatformGraphicsInfoPatch {
    public static GraphicsEnvironment createGE() {
        return new PageEnvironment();
    }

    public static Toolkit createToolkit() {
        return new PageToolkit();
    }

    public static boolean getDefaultHeadlessProperty() {
        return false;
    }
}
