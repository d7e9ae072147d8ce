package java.io;

import jdk.internal.darn.Disk;

final class FileDescriptorPatch {
    int fd;
    boolean append;

    static FileDescriptorPatch of(Object descriptor) {
        return (FileDescriptorPatch) descriptor;
    }

    private static long getHandle(int fd) {
        return -1;
    }

    private static boolean getAppend(int fd) {
        return false;
    }
}
