package sun.font;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Locale;
import java.util.TreeSet;

/** The library's fonts, which are DejaVu's, as a JDK's on Linux usually are; and those that the program registers. */
public final class Typefaces implements FontManager {
    /** Each row has the files of a family in the library, and then its names. */
    private static final String[][] INSTALLED = {
        {"sans", Font.DIALOG, Font.SANS_SERIF, "DejaVu Sans"},
        {"serif", Font.SERIF, "DejaVu Serif"},
        {"mono", Font.MONOSPACED, Font.DIALOG_INPUT, "DejaVu Sans Mono"},
        {"narrow", "DejaVu Sans Condensed"},
    };
    /** What stands in for a well-known family, by a word of its name. The narrow one is about as wide as Arial. */
    private static final String[][] SUBSTITUTES = {
        {"mono", "mono", "courier", "consol", "menlo"},
        {"serif", "times", "georgia", "garamond", "cambria"},
        {"narrow", "arial", "helvetica", "calibri", "segoe", "tahoma"},
    };

    private static final String[] STYLES = {"plain", "bold", "italic", "bolditalic"};
    private static final HashMap<String, Font2D> REGISTERED = new HashMap<>();

    private final HashMap<String, Font2D> found = new HashMap<>();

    static FontFile file(String family, int style) {
        return new FontFile("lib/fonts/" + family + "-" + style + "/face.ttf", null);
    }

    public static String[] families() {
        TreeSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String[] row : INSTALLED) {
            for (int i = 1; i < row.length; i++) names.add(row[i]);
        }
        for (Font2D font : REGISTERED.values()) names.add(font.familyName);
        return names.toArray(new String[0]);
    }

    @Override
    public synchronized Font2D findFont2D(String name, int style, int fallback) {
        String key = name + "." + style;
        Font2D font = found.get(key);
        if (font == null) found.put(key, font = find(name.toLowerCase(Locale.ROOT), style));
        return font;
    }

    private static Font2D find(String name, int style) {
        if (REGISTERED.get(name) instanceof Font2D font) return font;
        for (String[] row : INSTALLED) {
            for (int i = 1; i < row.length; i++) {
                if (row[i].equalsIgnoreCase(name)) return typeface(row[0], row[i], style);
            }
        }
        for (String[] row : SUBSTITUTES) {
            for (int i = 1; i < row.length; i++) {
                if (name.contains(row[i])) return typeface(row[0], Font.DIALOG, style);
            }
        }
        return typeface("sans", Font.DIALOG, style);
    }

    private static Font2D typeface(String files, String family, int style) {
        return new Typeface(file(files, style), family, family + "." + STYLES[style], style);
    }

    @Override
    public Font2D[] createFont2D(File path, int format, boolean all, boolean isCopy) throws FontFormatException {
        try {
            FontFile file = new FontFile(null, Files.readAllBytes(path.toPath()));
            if (isCopy) path.delete();
            String family = file.family() instanceof String name ? name : path.getName();
            return new Font2D[] {new Typeface(file, family, family, Font.PLAIN)};
        } catch (IllegalArgumentException e) {
            throw new FontFormatException(e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized boolean registerFont(Font font) {
        if (!FontAccess.getFontAccess().isCreatedFont(font)) return false;
        found.clear();
        return REGISTERED.putIfAbsent(font.getFamily().toLowerCase(Locale.ROOT), FontUtilities.getFont2D(font)) == null;
    }

    @Override
    public Font2DHandle getNewComposite(String family, int style, Font2DHandle handle) {
        return handle;
    }

    @Override
    public void deRegisterBadFont(Font2D font) {}

    @Override
    public void preferLocaleFonts() {}

    @Override
    public void preferProportionalFonts() {}
}
