void main() throws Exception {
    var exchanger = new Exchanger<int[]>();
    var other = new FutureTask<>(() -> exchanger.exchange(new int[] {1})[0]);
    new Thread(other).start();
    assert exchanger.exchange(new int[] {2})[0] == 1;
    assert other.get() == 2;
}
