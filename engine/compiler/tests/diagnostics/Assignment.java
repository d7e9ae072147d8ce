import java.util.function.IntSupplier;

class Assignment {
    static final int UNSET; // error: needs a value
    final int once;

    class Early {
        final int late;
        final int early = this.late + 1; // error: may not have a value

        Early() {
            late = 1;
        }
    }

    Assignment() {
        once = 1;
        once = 2; // error: may already have a value
    }

    Assignment(boolean flag) {
        if (flag) once = 1;
    } // error: must give the final field `once` a value

    Assignment(int unused) {
        this();
        once = 3; // error: may already have a value
    }

    record Point(int x) {
        Point {
            this.x = x; // error: compact constructor
        }
    }

    void fields(Assignment other) {
        other.once = 1; // error: is final
    }

    int paths(boolean flag, int key) {
        int a, b, c, d, e;
        if (flag) a = 1;
        while (flag) b = 1;
        switch (key) {
            case 1 -> c = 1;
            case 2 -> c = 2;
        }
        try {
            d = paths(flag, key);
        } catch (RuntimeException ignored) {
        }
        if (flag || (e = 1) > 0) key = e; // error: `e` may not have a value [fix]
        key = a + a; // error: `a` may not have a value [fix]
        key = b; // error: `b` may not have a value [fix]
        c++; // error: `c` may not have a value [fix]
        return d; // error: `d` may not have a value [fix]
    }

    void finals(final int parameter, boolean flag) {
        parameter = 1; // error: is final
        final int repeated, leaves, caught;
        while (flag) repeated = 1; // error: more than once
        while (flag) {
            final int inner;
            inner = 1;
            leaves = inner;
            break;
        }
        try {
            caught = 1;
        } catch (RuntimeException e) {
            caught = 2; // error: may already have a value
        }
    }

    void captures(boolean flag, Object value) {
        int changed = 0, counter = 0, later, looped;
        changed++;
        if (flag) later = 1;
        else later = 2;
        IntSupplier fine = () -> later;
        IntSupplier stale = () -> changed; // error: changed elsewhere
        Runnable writes = () -> counter++; // error: cannot change it
        for (int i = 0; i < 3; i++) {
            looped = i;
            new Object() {
                int copy = looped; // error: changed elsewhere
            };
        }
        switch (later) {
            case 1:
                int perCase = 1;
                fine = () -> perCase;
                break;
            default:
                perCase = 2;
        }
        flag = true;
        switch (value) {
            case String text when flag -> {} // error: this guard cannot use it
            default -> {}
        }
    }
}
