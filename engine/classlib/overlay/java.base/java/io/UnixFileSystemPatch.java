package java.io;

import jdk.internal.darn.Disk;
import jdk.internal.darn.Errno;
import jdk.internal.darn.Node;

/** {@code java.io.File} on the {@link Disk}. An access mode has the bits that the owner's permissions have, shifted. */
final class UnixFileSystemPatch {
    private static final int OWNER_SHIFT = 6;

    private static String path(File file) {
        return file.getPath().isEmpty() ? "." : file.getPath();
    }

    private String canonicalize0(String path) {
        return Disk.canonical(path);
    }

    private int getBooleanAttributes0(File file) {
        Node node = Disk.find(path(file));
        return node == null
                ? 0
                : FileSystem.BA_EXISTS | (node.isDirectory() ? FileSystem.BA_DIRECTORY : FileSystem.BA_REGULAR);
    }

    private boolean checkAccess0(File file, int access) {
        Node node = Disk.find(path(file));
        return node != null && (node.permissions & access << OWNER_SHIFT) != 0;
    }

    private boolean setPermission0(File file, int access, boolean enable, boolean ownerOnly) {
        Node node = Disk.find(path(file));
        int bits = ownerOnly ? access << OWNER_SHIFT : access * 0111;
        if (node != null) node.permissions = enable ? node.permissions | bits : node.permissions & ~bits;
        return node != null;
    }

    private boolean setReadOnly0(File file) {
        return setPermission0(file, FileSystem.ACCESS_WRITE, false, false);
    }

    private long getLastModifiedTime0(File file) {
        Node node = Disk.find(path(file));
        return node == null ? 0 : node.modifiedMillis;
    }

    private boolean setLastModifiedTime0(File file, long millis) {
        Node node = Disk.find(path(file));
        if (node != null) node.modifiedMillis = millis;
        return node != null;
    }

    private long getLength0(File file) {
        Node node = Disk.find(path(file));
        return node == null ? 0 : node.size();
    }

    private boolean createFileExclusively0(String path) throws IOException {
        try {
            Disk.create(path, false);
            return true;
        } catch (Errno e) {
            if (e.number == Errno.EXISTS) return false;
            throw e.toIOException();
        }
    }

    private boolean createDirectory0(File file) {
        try {
            Disk.create(path(file), true);
            return true;
        } catch (Errno e) {
            return false;
        }
    }

    private boolean delete0(File file) {
        try {
            Disk.remove(file.getPath());
            return true;
        } catch (Errno e) {
            return false;
        }
    }

    private boolean rename0(File from, File to) {
        try {
            Disk.rename(from.getPath(), to.getPath());
            return true;
        } catch (Errno e) {
            return false;
        }
    }

    private String[] list0(File file) {
        try {
            return Disk.list(path(file));
        } catch (Errno e) {
            return null;
        }
    }

    /** Files live in the heap. */
    private long getSpace0(File file, int kind) {
        return kind == FileSystem.SPACE_TOTAL
                ? Runtime.getRuntime().maxMemory()
                : Runtime.getRuntime().freeMemory();
    }

    private long getNameMax0(String path) {
        return 255;
    }
}
