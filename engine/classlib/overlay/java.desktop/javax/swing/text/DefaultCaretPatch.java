package javax.swing.text;

final class DefaultCaretPatch {
    /** A caret stays lit. If it blinked, a form that waits for its user would never be idle. */
    public void setBlinkRate(int millis) {}
}
