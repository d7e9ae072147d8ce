void main() throws Exception {
    var queue = new SynchronousQueue<List<String>>();
    var receiver = new FutureTask<>(() -> queue.take().add("seen"));
    new Thread(receiver).start();
    List<String> letter = new ArrayList<>(List.of("sent"));
    queue.put(letter);
    receiver.get();
    assert letter.size() == 2;
}
