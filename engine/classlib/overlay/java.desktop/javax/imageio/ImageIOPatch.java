package javax.imageio;

final class ImageIOPatch {
    /** Files are in memory too, so a cache in one would only be slower. */
    public static boolean getUseCache() {
        return false;
    }
}
