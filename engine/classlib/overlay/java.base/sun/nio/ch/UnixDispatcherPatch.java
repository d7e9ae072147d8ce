package sun.nio.ch;

import java.io.FileDescriptorPatch;

final class UnixDispatcherPatch {
    static void init() {}

    private static void close0(FileDescriptorPatch fd) {
        fd.close0();
    }

    private static void preClose0(FileDescriptorPatch fd) {}
}
