package sun.awt.darn;

import static java.awt.event.KeyEvent.*;

import java.awt.Window;
import java.awt.event.KeyEvent;

/** Turns keys, by their names on the web, into the events that a window system sends. */
final class Keyboard {
    /** On an American keyboard, each of the first characters shares its key with the second at the same place. */
    private static final String SHIFTED = "~!@#$%^&*()_+{}|:\"<>?", UNSHIFTED = "`1234567890-=[]\\;',./";

    private Keyboard() {}

    static void press(Window window, String key, int modifiers) {
        String text = text(key, modifiers);
        post(window, KEY_PRESSED, modifiers, code(key), text.isEmpty() ? CHAR_UNDEFINED : text.charAt(0));
        for (char unit : text.toCharArray()) post(window, KEY_TYPED, modifiers, VK_UNDEFINED, unit);
    }

    static void release(Window window, String key, int modifiers) {
        String text = text(key, modifiers);
        post(window, KEY_RELEASED, modifiers, code(key), text.isEmpty() ? CHAR_UNDEFINED : text.charAt(0));
    }

    private static void post(Window window, int id, int modifiers, int code, char character) {
        if (id == KEY_TYPED && character == CHAR_UNDEFINED) return;
        int location = id == KEY_TYPED ? KEY_LOCATION_UNKNOWN : KEY_LOCATION_STANDARD;
        PageWindow.post(new KeyEvent(window, id, System.currentTimeMillis(), modifiers, code, character, location));
    }

    private static boolean isCharacter(String key) {
        return key.codePointCount(0, key.length()) == 1;
    }

    /** What the key types, if anything. */
    private static String text(String key, int modifiers) {
        int code = code(key);
        boolean isControl = (modifiers & (CTRL_DOWN_MASK | ALT_DOWN_MASK)) == CTRL_DOWN_MASK;
        if (isControl && code >= VK_A && code <= VK_Z) return Character.toString(code - VK_A + 1);
        return switch (code) {
            case VK_ENTER, VK_BACK_SPACE, VK_TAB, VK_ESCAPE, VK_DELETE -> Character.toString(code);
            default -> isCharacter(key) ? key : "";
        };
    }

    private static int code(String key) {
        if (isCharacter(key)) {
            int shifted = SHIFTED.indexOf(key);
            int plain = shifted < 0 ? Character.toUpperCase(key.codePointAt(0)) : UNSHIFTED.charAt(shifted);
            return plain == '`' ? VK_BACK_QUOTE : plain == '\'' ? VK_QUOTE : plain < 127 ? plain : VK_UNDEFINED;
        }
        for (int i = 0; i < 12; i++) {
            if (key.startsWith("F") && key.equals("F" + (i + 1))) return VK_F1 + i;
        }
        return switch (key) {
            case "Enter" -> VK_ENTER;
            case "Backspace" -> VK_BACK_SPACE;
            case "Tab" -> VK_TAB;
            case "Escape" -> VK_ESCAPE;
            case "Delete" -> VK_DELETE;
            case "Insert" -> VK_INSERT;
            case "Home" -> VK_HOME;
            case "End" -> VK_END;
            case "PageUp" -> VK_PAGE_UP;
            case "PageDown" -> VK_PAGE_DOWN;
            case "ArrowLeft" -> VK_LEFT;
            case "ArrowUp" -> VK_UP;
            case "ArrowRight" -> VK_RIGHT;
            case "ArrowDown" -> VK_DOWN;
            case "Shift" -> VK_SHIFT;
            case "Control" -> VK_CONTROL;
            case "Alt" -> VK_ALT;
            case "Meta" -> VK_META;
            case "CapsLock" -> VK_CAPS_LOCK;
            default -> VK_UNDEFINED;
        };
    }
}
