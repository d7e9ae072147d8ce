package sun.font;

final class PlatformFontInfoPatch {
    static FontManager createFontManager() {
        return new Typefaces();
    }
}
