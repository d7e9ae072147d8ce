// Fails: Deadlock
// Repair: Lock `paper` before `pen`, as elsewhere.
class LockOrder {
    static final Object paper = new Object();
    static final Object pen = new Object();

    static void write() {
        synchronized (paper) {
            synchronized (pen) {
                IO.println("written");
            }
        }
    }

    static void draw() {
        synchronized (pen) {
            synchronized (paper) {
                IO.println("drawn");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(LockOrder::write, "writer");
        other.start();
        draw();
        other.join();
    }
}
