import java.util.*;

class Places<T> {
    static int shared;
    int size;
    T item;

    static class Node<V> {
        V value;
        private int depth;
    }

    void instance(String size, Node<String> node, Map.Entry<T, ? extends Number> entry, Other other) {
        { int gone = 0; }
        var anonymous = new Object() {};
        var path = java.nio.file.Path.of("");
        for (int i = 0; i < 1; i++) inInstance();
        int later = 0;
    }

    static void inInstance() {
        long first = 0;
        first--;
    }
}

class Other {
    int open;
    private int closed;

    void put(int a) {}
    void put(String a, int b) {}
    private void put(long a) {}
}
