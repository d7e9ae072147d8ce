package darn.contracts;

import java.awt.Window;

/** Apart from the rules, so that only a contract that asks about windows loads AWT. */
final class Windows {
    private Windows() {}

    /** Whether a window has been packed or shown, and not disposed of. */
    static boolean isAnyRealized() {
        for (Window window : Window.getWindows()) {
            if (window.isDisplayable()) return true;
        }
        return false;
    }
}
