void main() {
    int[] rolls = {2, 1, 5, 6};
    double sum = 0;
    for (int i = 1; i < rolls.length; i++) {
        sum += rolls[i];
    }
    double average = sum / rolls.length;
    IO.println("Rolls: " + Arrays.toString(rolls));
    IO.println("Average: " + average);
}
