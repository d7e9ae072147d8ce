package java.awt;

import java.awt.im.InputContext;

final class WindowPatch {
    /** There are no input methods, whose framework would start a thread. */
    public InputContext getInputContext() {
        return null;
    }

    private void closeSplashScreen() {}
}
