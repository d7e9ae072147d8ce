package sun.nio.ch;

import java.io.FileDescriptorPatch;
import java.io.IOException;
import jdk.internal.darn.Disk;
import jdk.internal.darn.OpenFile;
import jdk.internal.darn.Vm;
import jdk.internal.misc.Unsafe;

/** The system calls behind {@code FileChannel}, on the {@link Disk}. */
final class UnixFileDispatcherImplPatch {
    /** An entry of a vector is an address and a length. */
    private static final int VECTOR_ENTRY = 16;

    private static final int MAP_READ_WRITE = 1;

    static int read0(FileDescriptorPatch fd, long address, int length) throws IOException {
        byte[] bytes = new byte[length];
        int count = fd.read(bytes, 0, length);
        if (count > 0) Unsafe.getUnsafe().copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, count);
        return count;
    }

    static int write0(FileDescriptorPatch fd, long address, int length) throws IOException {
        byte[] bytes = new byte[length];
        Unsafe.getUnsafe().copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        fd.write(bytes, 0, length);
        return length;
    }

    static int pread0(FileDescriptorPatch fd, long address, int length, long position) throws IOException {
        return transferAt(fd, address, length, position, false);
    }

    static int pwrite0(FileDescriptorPatch fd, long address, int length, long position) throws IOException {
        return transferAt(fd, address, length, position, true);
    }

    private static int transferAt(FileDescriptorPatch fd, long address, int length, long position, boolean writes)
            throws IOException {
        OpenFile file = fd.file();
        synchronized (file) {
            long saved = file.position;
            file.position = position;
            try {
                return writes ? write0(fd, address, length) : read0(fd, address, length);
            } finally {
                file.position = saved;
            }
        }
    }

    static long readv0(FileDescriptorPatch fd, long vector, int entries) throws IOException {
        long total = 0;
        for (long entry = vector; entry < vector + (long) entries * VECTOR_ENTRY; entry += VECTOR_ENTRY) {
            int count = read0(
                    fd, Unsafe.getUnsafe().getLong(entry), Unsafe.getUnsafe().getInt(entry + 8));
            if (count < 0) return total == 0 ? count : total;
            total += count;
        }
        return total;
    }

    static long writev0(FileDescriptorPatch fd, long vector, int entries) throws IOException {
        long total = 0;
        for (long entry = vector; entry < vector + (long) entries * VECTOR_ENTRY; entry += VECTOR_ENTRY) {
            total += write0(
                    fd, Unsafe.getUnsafe().getLong(entry), Unsafe.getUnsafe().getInt(entry + 8));
        }
        return total;
    }

    static int force0(FileDescriptorPatch fd, boolean metadata) {
        return 0;
    }

    /** A negative offset only asks for the position. */
    static long seek0(FileDescriptorPatch fd, long offset) throws IOException {
        return offset < 0 ? fd.file().position : (fd.file().position = offset);
    }

    static int truncate0(FileDescriptorPatch fd, long size) throws IOException {
        fd.resize(size);
        return 0;
    }

    static long size0(FileDescriptorPatch fd) throws IOException {
        return fd.file().node.size();
    }

    static int available0(FileDescriptorPatch fd) throws IOException {
        return fd.available();
    }

    static boolean isOther0(FileDescriptorPatch fd) {
        return fd.isStandard();
    }

    /** There is no other process to lock out. */
    static int lock0(FileDescriptorPatch fd, boolean blocking, long position, long size, boolean shared) {
        return FileDispatcher.LOCKED;
    }

    static void release0(FileDescriptorPatch fd, long position, long size) {}

    static void closeIntFD(int fd) {
        Disk.close(fd);
    }

    static long allocationGranularity0() {
        return 1;
    }

    /** A copy does for a mapping that is never written back. */
    static long map0(FileDescriptorPatch fd, int mode, long position, long length, boolean isSync) throws IOException {
        if (mode == MAP_READ_WRITE) throw Vm.unsupported("writing to memory-mapped files");
        long address = Unsafe.getUnsafe().allocateMemory(length);
        pread0(fd, address, (int) length, position);
        return address;
    }

    static int unmap0(long address, long length) {
        Unsafe.getUnsafe().freeMemory(address);
        return 0;
    }
}
