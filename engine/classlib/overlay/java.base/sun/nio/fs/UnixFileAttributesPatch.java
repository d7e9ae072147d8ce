package sun.nio.fs;

import jdk.internal.darn.Node;

final class UnixFileAttributesPatch {
    private int st_mode;
    private int st_nlink;
    private long st_ino;
    private long st_size;
    private long st_atime_sec;
    private long st_mtime_sec;
    private long st_ctime_sec;
    private long st_mtime_nsec;

    void fill(Node node) {
        st_mode = node.permissions | (node.isDirectory() ? UnixConstants.S_IFDIR : UnixConstants.S_IFREG);
        st_nlink = 1;
        st_ino = node.number;
        st_size = node.size();
        st_atime_sec = st_mtime_sec = st_ctime_sec = Math.floorDiv(node.modifiedMillis, 1000);
        st_mtime_nsec = Math.floorMod(node.modifiedMillis, 1000) * 1_000_000L;
    }
}
