import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int[] tally = new int[6];
    int rolls = sc.nextInt();
    for (int i = 0; i < rolls; i++) {
      int face = sc.nextInt();
      tally[face]++;
    }
    for (int face = 1; face <= 6; face++) {
      System.out.print(face + ":");
      for (int k = 0; k < tally[k]; k++) {
        System.out.print("*");
      }
      System.out.println();
    }
  }
}
