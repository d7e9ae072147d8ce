class Sketch {
    static long holes(int count, String text) {
        int unassigned;
        for (int i = 0; i < count; i++) count--;
        return $hole(7, (long) unassigned, count, text, 'c');
    }

    void scopes(int changed, int kept, Object value) {
        int unassigned, assigned = 0;
        changed++;
        {
            int ended = 0;
        }
        if (value instanceof String text) {
            System.out.println("bound");
        }
        Runnable task = () -> {
            int own = 0;
            own++;
            System.out.println("in a lambda");
        };
    }
}
