package java.io;

final class FileCleanablePatch {
    /** A file that is never closed holds nothing but heap. */
    static void register(FileDescriptor descriptor) {}
}
