package java.io;

import jdk.internal.darn.Disk;
import jdk.internal.darn.Errno;
import jdk.internal.darn.OpenFile;
import jdk.internal.darn.Vm;

/** What the streams and channels do with a descriptor. The standard streams go to the VM, and never start the disk. */
public final class FileDescriptorPatch {
    private int fd;
    private boolean append;

    public static FileDescriptorPatch of(Object descriptor) {
        return (FileDescriptorPatch) descriptor;
    }

    private static long getHandle(int fd) {
        return -1;
    }

    private static boolean getAppend(int fd) {
        return false;
    }

    private void sync0() {}

    public void close0() {
        if (fd > 2) Disk.close(fd);
        fd = -1;
    }

    void open(String path, int flags) throws FileNotFoundException {
        try {
            fd = Disk.open(path, flags);
            append = (flags & OpenFile.APPEND) != 0;
            if (Disk.file(fd).node.isDirectory()) throw new Errno(Errno.IS_A_DIRECTORY);
        } catch (Errno e) {
            close0();
            throw new FileNotFoundException(path + " (" + e.getMessage() + ")");
        }
    }

    public boolean isStandard() {
        return fd >= 0 && fd <= 2;
    }

    public OpenFile file() throws IOException {
        if (fd < 0) throw new IOException("Stream Closed");
        try {
            return Disk.file(fd);
        } catch (Errno e) {
            throw e.toIOException();
        }
    }

    private static void checkRange(byte[] bytes, int offset, int length) {
        if ((offset | length) < 0 || length > bytes.length - offset) throw new IndexOutOfBoundsException();
    }

    int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    /** Gives -1 at the end. */
    public int read(byte[] bytes, int offset, int length) throws IOException {
        checkRange(bytes, offset, length);
        if (length == 0) return 0;
        if (fd == 0 && Vm.beforeReading != null) Vm.beforeReading.run();
        try {
            int count = fd == 0 ? Vm.read(bytes, offset, length) : file().read(bytes, offset, length);
            return count == 0 ? -1 : count;
        } catch (Errno e) {
            throw e.toIOException();
        }
    }

    public void write(byte[] bytes, int offset, int length) throws IOException {
        checkRange(bytes, offset, length);
        try {
            if (fd == 1 || fd == 2) Vm.write(fd, bytes, offset, length);
            else file().write(bytes, offset, length);
        } catch (Errno e) {
            throw e.toIOException();
        }
    }

    public int available() throws IOException {
        return fd == 0 ? Vm.available() : (int) Math.max(0, file().node.size() - file().position);
    }

    public void resize(long size) throws IOException {
        try {
            file().node.resize(size);
        } catch (Errno e) {
            throw e.toIOException();
        }
    }
}
