static class Holder {
    static int[] table = {1, 2, 3};
    static List<String> names = new ArrayList<>(List.of("a", "b"));
}

void look() {
    assert Holder.table[2] == 3 && Holder.names.size() == 2;
}

void main() throws Exception {
    Thread other = Thread.ofPlatform().start(this::look);
    look();
    other.join();
}
