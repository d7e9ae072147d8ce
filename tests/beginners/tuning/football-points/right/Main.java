import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    int games = sc.nextInt();
    int points = 0;
    int goalDiff = 0;
    for (int g = 0; g < games; g++) {
      int scored = sc.nextInt();
      int conceded = sc.nextInt();
      if (scored > conceded) {
        points += 3;
      } else if (scored == conceded) {
        points += 1;
      }
      goalDiff += scored - conceded;
    }
    System.out.println("Points: " + points);
    System.out.println("Goal difference: " + goalDiff);
  }
}
