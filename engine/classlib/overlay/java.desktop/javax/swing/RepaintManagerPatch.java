package javax.swing;

final class RepaintManagerPatch {
    /** Components paint straight on their window, so that a drawing can be watched stroke by stroke. */
    public boolean isDoubleBufferingEnabled() {
        return false;
    }
}
