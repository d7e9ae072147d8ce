void main() {
    int terms = Integer.parseInt(IO.readln("Number of terms: "));
    double sum = 0;
    int sign = 1;
    for (int k = 0; k < terms; k++) {
        sum += sign * 1.0 / (2 * k + 1);
        sign = -sign;
    }
    double pi = 4 * sum;
    IO.println(String.format("Estimate: %.5f", pi));
    IO.println(String.format("Error: %.5f", Math.abs(Math.PI - pi)));
}
