void main() throws Exception {
    List<StringBuilder> list = new CopyOnWriteArrayList<>();
    Thread writer = Thread.ofPlatform().start(() -> {
        list.add(new StringBuilder("a"));
        list.add(new StringBuilder("b"));
    });
    String seen = "";
    for (var item : list) seen += item;
    assert "ab".startsWith(seen);
    writer.join();
}
