package sun.nio.ch;

import java.io.FileDescriptor;

/** Declining to transfer directly makes the channel copy through a buffer. */
final class FileDispatcherImplPatch {
    static void init0() {}

    static long transferTo0(FileDescriptor source, long position, long count, FileDescriptor target, boolean append) {
        return IOStatus.UNSUPPORTED;
    }

    static long transferFrom0(FileDescriptor source, FileDescriptor target, long position, long count, boolean append) {
        return IOStatus.UNSUPPORTED;
    }
}
