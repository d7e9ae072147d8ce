class Reachability {
    int missing(int n) {
        if (n > 0) return 1;
        else if (n <= 0) return 2;
    } // error: without a `return`

    int endless() {
        while (true) {}
    }

    int leaves() {
        while (true) break;
    } // error: without a `return`

    int swallowed() {
        while (true) {
            try {
                break;
            } finally {
                throw new IllegalStateException();
            }
        }
    }

    int afterReturn() {
        return 1;
        System.out.println(); // error: can never run
        System.out.println();
    }

    void loops() {
        if (false) System.out.println();
        while (false) System.out.println(); // error: can never run
        for (;;) {}
        return; // error: can never run
    }

    int cases(int n) {
        return switch (n) {
            case 1 -> {
                System.out.println();
            } // error: without a value
            default -> 0;
        };
    }

    static { // error: must be able to reach its end
        throw new IllegalStateException();
    }
}
