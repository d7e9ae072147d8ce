void main() {
    int terms = Integer.parseInt(IO.readln("Number of terms: "));
    double sum = 0;
    int sign = 1;
    for (int k = 0; k < terms; k++) {
        sum += sign * 1 / (2 * k + 1);
        sign = -1;
    }
    double pi = 4 * sum;
    IO.println(String.format("Estimate: %.5f", pi));
    IO.println(String.format("Error: %.5f", Math.abs(Math.PI - pi)));
}
