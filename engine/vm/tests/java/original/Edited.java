/** The first of three versions of a class. */
public class Edited {
    static int base;

    static int run() {
        base = prefix();
        return base + new Edited().late() + Helper.offset();
    }

    static int prefix() {
        return 100;
    }

    int late() {
        return 1;
    }
}
