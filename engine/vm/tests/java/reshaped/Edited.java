/** Another shape. */
public class Edited {
    static long base;

    static int run() {
        return -1;
    }
}
