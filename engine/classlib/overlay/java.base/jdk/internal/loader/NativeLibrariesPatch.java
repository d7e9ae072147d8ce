package jdk.internal.loader;

final class NativeLibrariesPatch {
    /** No loader ever has a library, so none needs the tables for them. */
    public static NativeLibraries newInstance(ClassLoader loader) {
        return null;
    }

    static {
        // As above.
    }
}
