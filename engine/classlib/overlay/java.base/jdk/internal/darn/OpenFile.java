package jdk.internal.darn;

/** What a descriptor stands for. The flags have Linux's values. */
public final class OpenFile {
    public static final int READ = 0;
    public static final int WRITE = 1;
    public static final int READ_WRITE = 2;
    public static final int CREATE = 0100;
    public static final int EXCLUSIVE = 0200;
    public static final int TRUNCATE = 01000;
    public static final int APPEND = 02000;
    private static final int ACCESS = 3;

    public final Node node;
    public long position;
    private final int flags;

    OpenFile(Node node, int flags) throws Errno {
        this.node = node;
        this.flags = flags;
        boolean writes = (flags & ACCESS) != READ;
        if (writes && node.isDirectory()) throw new Errno(Errno.IS_A_DIRECTORY);
        if ((node.permissions & (writes ? Node.WRITABLE : Node.READABLE)) == 0) throw new Errno(Errno.DENIED);
        if (writes && (flags & TRUNCATE) != 0) node.resize(0);
    }

    public synchronized int read(byte[] bytes, int offset, int length) throws Errno {
        if ((flags & ACCESS) == WRITE) throw new Errno(Errno.BAD_DESCRIPTOR);
        int count = node.read(position, bytes, offset, length);
        position += count;
        return count;
    }

    public synchronized void write(byte[] bytes, int offset, int length) throws Errno {
        if ((flags & ACCESS) == READ) throw new Errno(Errno.BAD_DESCRIPTOR);
        if ((flags & APPEND) != 0) position = node.size();
        node.write(position, bytes, offset, length);
        position += length;
    }
}
